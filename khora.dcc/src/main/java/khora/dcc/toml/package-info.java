/** Reads TOML as people save it, and names the line of whatever is wrong. Scenarios and settings share it. */
package khora.dcc.toml;
