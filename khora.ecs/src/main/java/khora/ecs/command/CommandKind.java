package khora.ecs.command;

/** The kinds of command. */
enum CommandKind {
    SPAWN("spawns"),
    DESPAWN("despawns"),
    ADD("adds"),
    REMOVE("removes"),
    ENABLE("enables"),
    DISABLE("disables"),
    SET_PARENT("reparents"),
    /** The same, for a parent that was alive or about to be spawned when the command was recorded. */
    SET_LIVE_PARENT("reparents"),
    LINK("links by"),
    /** The same, for a target that was alive or about to be spawned when the command was recorded. */
    LINK_TO_LIVE("links by"),
    UNLINK("unlinks"),
    SEND("sends");

    /** For messages. */
    final String verb;

    CommandKind(String verb) {
        this.verb = verb;
    }
}
