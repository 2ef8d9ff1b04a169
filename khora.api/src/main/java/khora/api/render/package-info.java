/** What a game publishes to be drawn, and what a renderer draws it on. Colours are 0xAARRGGBB. */
package khora.api.render;
