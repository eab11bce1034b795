from tests.support.callers import MEMBERS, W

ALLOWED = {W + "deadlines/": {"get": MEMBERS}}


def make_objects(site, workflow):
    return {}
