from gatherings.models.groups import Group as Group
from gatherings.models.groups import GroupTable as GroupTable
from gatherings.models.groups import Member as Member
from gatherings.models.groups import Visit as Visit
from gatherings.models.tournaments import Entrant as Entrant
from gatherings.models.tournaments import Seating as Seating
from gatherings.models.tournaments import Tournament as Tournament
