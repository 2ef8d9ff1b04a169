/** Agents: subsystems with several ways of working, among which the DCC chooses. */
package khora.api.agent;
