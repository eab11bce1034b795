ALLOWED = {}


def make_objects(site, workflow):
    return {}
