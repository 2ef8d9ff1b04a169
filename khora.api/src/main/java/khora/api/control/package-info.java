/** What the DCC is taught with: sensors that say how the machine is, and heuristics that say what to do about it. */
package khora.api.control;
