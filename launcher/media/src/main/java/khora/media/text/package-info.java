/** Sets text: HarfBuzz shapes it, FreeType rasterises it, and the JDK finds its directions and line breaks. */
package khora.media.text;
