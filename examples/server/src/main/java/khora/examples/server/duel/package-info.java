/** A two-player game with rollback netcode: two engines exchange inputs over a bad link, predict, and roll back. */
package khora.examples.server.duel;
