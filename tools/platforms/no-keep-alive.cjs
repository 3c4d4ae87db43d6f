// Loaded into every Node under Wine. Wine 8 lacks the socket option TCP_KEEPALIVE, which Windows has, and `fetch` fails
// to connect when it cannot set it. Connections here are to loopback servers, and need no keep-alive probes.
const { Socket } = require("node:net");

Socket.prototype.setKeepAlive = function () {
  return this;
};
