/** The stock audio agent: a software mixer whose strategies are numbers of voices. */
package khora.plugins.audio;
