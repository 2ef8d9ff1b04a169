package sample;

import khora.api.ecs.ComponentData;

/** The test game's component. */
@ComponentData
public record Total(long value) {}
