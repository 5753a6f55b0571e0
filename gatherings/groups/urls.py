from django.urls import include, path

from gatherings.groups import api, owner_views, reports, views

in_a_group = [
    path("", views.group_page, name="group"),
    path("qr.svg", views.group_qr, name="group_qr"),
    path("join/", views.join, name="join_group"),
    path("play/", views.play, name="play_in_group"),
    path("leave/", views.leave, name="leave_group"),
    path("names/", reports.names, name="group_names"),
    path("manage/", owner_views.manage, name="manage_group"),
    path("rename/", owner_views.rename, name="rename_group"),
    path("remove/", owner_views.remove, name="remove_member"),
    path("forgive/", owner_views.forgive, name="forgive_member"),
    path("hand-over/", owner_views.hand_over, name="hand_over_group"),
    path("new-link/", owner_views.change_link, name="change_group_link"),
    path("delete/", owner_views.delete, name="delete_group"),
]

urlpatterns = [
    path("groups/new/", views.new_group, name="new_group"),
    path("groups/<code>/", include(in_a_group)),
    path("t/<code>/keep/", views.keep, name="keep_group"),
    path("api/v1/groups", api.create),
    path("api/v1/groups/<code>", api.show),
    path("api/v1/groups/<code>/join", api.join),
    path("api/v1/groups/<code>/leave", api.leave),
    path("api/v1/groups/<code>/play", api.play),
]
