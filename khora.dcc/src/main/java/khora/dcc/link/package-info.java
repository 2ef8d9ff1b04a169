/** What passes between the frame thread and the DCC's. Nothing here makes either wait for the other. */
package khora.dcc.link;
