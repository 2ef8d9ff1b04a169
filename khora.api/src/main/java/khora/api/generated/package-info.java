/** What generated columns are built on. Hand-written code has no use for this package. */
package khora.api.generated;
