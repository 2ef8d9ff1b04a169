/** The whole engine behind one object. */
package khora.engine;
