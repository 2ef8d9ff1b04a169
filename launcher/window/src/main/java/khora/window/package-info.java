/** Shows a surface and reads the keyboard. */
package khora.window;
