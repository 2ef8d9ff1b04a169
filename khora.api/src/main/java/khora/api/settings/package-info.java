/** What a plugin lets people tune in {@code khora.toml}. */
package khora.api.settings;
