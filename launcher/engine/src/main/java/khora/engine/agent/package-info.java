/** Puts agents into the frame and applies their budgets. Frame thread only. */
package khora.engine.agent;
