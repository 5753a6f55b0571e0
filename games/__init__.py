from config import old_names

old_names.install()
