from config import old_names

VERSION = "1.1.0"

old_names.install()
