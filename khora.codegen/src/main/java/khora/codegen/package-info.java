/** {@code RecordReader} flattens a record into a {@code Member} tree; {@code ColumnWriter} writes its column. */
package khora.codegen;
