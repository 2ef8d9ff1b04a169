/** The world's side of the scheduler's SPI. */
package khora.ecs.system;
