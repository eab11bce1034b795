"""The watch loop under the site's clock, with its sending done in line."""

import json

from operations_center.alerts import delivery
from operations_center.alerts.services import service_of
from operations_center.alerts.watching import Watcher
from operations_center.models.alerts import Alert


class Alerts:
    def __init__(self, site, web):
        self.site, self.web = site, web
        self.restart()

    def restart(self):
        self.watcher = Watcher(self.site.now)

    def channel(self, name, url=None):
        """Without a URL, a webhook of the web server that is named as the channel is."""
        if url is None:
            self.web.answers[f"/{name}"] = (200, {}, b"ok")
            url = f"{self.web.url}/{name}"
        return self.site.workspace.channels.create(name=name, url=url, service=service_of(url))

    def look(self, **wait):
        if wait:
            self.site.wait(**wait)
        self.watcher.look(self.site.now, self._send)

    def settle(self):
        """Long enough for every source to be looked at, and for the messages to go."""
        self.look(seconds=5)
        self.look(seconds=5)

    def _send(self, now):
        for pk in delivery.due_channels(now):
            while delivery.send_next(pk, now):
                pass

    def all(self):
        return list(Alert.objects.order_by("id"))

    def titles(self):
        return [alert.title for alert in self.all()]

    def posts(self, name):
        return [json.loads(each.body) for each in self.web.requests if each.path == f"/{name}"]

    def told(self, name):
        return [post["title"].removeprefix("[main] ") for post in self.posts(name)]
