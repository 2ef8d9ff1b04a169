/** The service that the API finds. */
package khora.media.service;
