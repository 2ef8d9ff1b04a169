/** Writes archives. {@link khora.cli.ship.Distribution} turns a build into an installation; {@link khora.cli.ship.Archive} packs one. */
package khora.cli.ship;
