package khora.ecs.command;

/** The kinds of command. */
enum Op {
    SPAWN,
    DESPAWN,
    ADD,
    REMOVE,
    ENABLE,
    DISABLE,
    SET_PARENT,
    SEND
}
