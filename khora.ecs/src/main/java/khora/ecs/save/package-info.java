/**
 * Save files, as described in {@code docs/formats.md}. {@code SaveFile} is the envelope, {@code SaveWriter} and
 * {@code SaveReader} the contents. A load reads and checks everything into {@code Saved} before {@code Loader} touches
 * the world.
 */
package khora.ecs.save;
