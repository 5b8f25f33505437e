"""A go-between for a page's websocket, which can fail as a line or a server does."""

import json
import re


class Wire:
    def __init__(self, page):
        self.sent = []
        self.holding = False  # the table's messages get lost
        self.down = False  # no connection comes about
        self.refusals = {}  # by type of message: what the next one gets, instead of reaching the table
        page.route_web_socket(re.compile("/socket"), self._connect)

    def _connect(self, socket):
        if self.down:
            socket.close(code=1011)
            return
        self.socket, server = socket, socket.connect_to_server()

        def pass_on(text):
            message = json.loads(text)
            self.sent.append(message)
            if refusal := self.refusals.pop(message["type"], None):
                socket.send(json.dumps({"type": "refused", "id": message.get("id"), **refusal}))
            else:
                server.send(text)

        socket.on_message(pass_on)
        server.on_message(lambda text: self.holding or socket.send(text))

    def moves(self):
        return [message for message in self.sent if message["type"] == "play"]
