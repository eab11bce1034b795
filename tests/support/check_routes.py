from tests.support.callers import MEMBERS, W

ALLOWED = {
    W + "instances/{id}/measurements/": {"get": MEMBERS},
    W + "nodes/{id}/measurements/": {"get": MEMBERS},
}


def make_objects(site, workflow):
    return {}
