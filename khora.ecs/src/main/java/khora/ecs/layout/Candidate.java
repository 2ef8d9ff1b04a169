package khora.ecs.layout;

import khora.ecs.storage.Shape;

/**
 * Advice as the data layer weighs it.
 *
 * @param mix the {@linkplain Demand#mixOf mix} of the figures that it was given on, which may be past by now
 */
record Candidate(Shape shape, double speedUp, double mix, String reason) {}
