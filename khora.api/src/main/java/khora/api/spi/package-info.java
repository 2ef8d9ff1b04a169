/** How the engine's modules reach each other without depending on each other. Not visible to games or plugins. */
package khora.api.spi;
