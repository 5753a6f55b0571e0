"""The public interface: HTTP routes, and the messages of the sockets."""
