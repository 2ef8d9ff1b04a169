/** Reads {@code khora.toml} and the command line's overrides, checks them, and follows edits. */
package khora.engine.settings;
