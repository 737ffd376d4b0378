//! `--data`.

use std::sync::Arc;

use arrow::array::RecordBatch;
use parquet::arrow::ArrowWriter;
use parquet::data_type::{Int96, Int96Type};
use parquet::file::writer::SerializedFileWriter;
use udftwin_values::{Columns, batch_from_rows, parse_cell};

use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Sandbox, need};

/// Each row is its cells with `;` between them.
pub fn write_parquet(sandbox: &Sandbox, file: &str, columns: &str, rows: &[&str]) {
    let columns: Columns = columns.parse().unwrap();
    let row = |row: &&str| {
        row.split(';').zip(columns.types()).map(|(cell, ty)| parse_cell(cell, ty).unwrap()).collect()
    };
    let batch: RecordBatch = batch_from_rows(&columns, &rows.iter().map(row).collect::<Vec<_>>());
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    udftwin_host::write_atomically(&sandbox.path(file), writer.into_inner().unwrap()).unwrap();
}

const VERIFY: &str = "verify --on cpu --against emulator --data";

#[test]
fn a_difference_is_found_at_its_row_of_a_spark_folder() {
    need!(EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    write_parquet(&sandbox, "out/part-0.parquet", "id INT, TEXT STRING", &["1;a b"; 9000]);
    write_parquet(&sandbox, "out/part-1.parquet", "text STRING", &["null", "magic"]);
    sandbox.write("out/_SUCCESS", "");
    sandbox.run(&format!("{VERIFY} out")).exits(0).says("data: 9,002 rows");
    sandbox.edit(
        "udfs/word_count/kernel.cu",
        "return words;",
        "return text->size == 5 && (*text)[2] == 'g' ? 7 : words;",
    );
    sandbox
        .run(&format!("{VERIFY} out"))
        .exits(1)
        .says("| shrunk from data row 9002 | \"aagaa\" | 7        | ✗ 1 |");
    assert_eq!(sandbox.run("bench --on cpu --data out --rows 8500 --json").exits(0).udf()["rows"], 8500);
}

#[test]
fn another_width_is_taken_only_where_no_value_changes() {
    need!(EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["sales_tax"]);
    let cases = [
        ("rate DECIMAL(9,6), amount INT", "0.0825;7", 0, "data: 1 rows"),
        (
            "rate DECIMAL(9,6), amount INT",
            "0.08251;7",
            2,
            "`rate` has a value that DECIMAL(5,4) cannot hold exactly",
        ),
        (
            "rate STRING, amount INT",
            "0.08;7",
            2,
            "the column `rate` is STRING, and the UDF takes DECIMAL(5,4)",
        ),
        ("tax INT, amount INT", "1;7", 2, "there is no column `rate` among tax, amount"),
    ];
    for (columns, row, code, message) in cases {
        write_parquet(&sandbox, "rows.parquet", columns, &[row]);
        sandbox.run(&format!("{VERIFY} rows.parquet")).exits(code).says(message);
    }
    write_parquet(&sandbox, "rows.parquet", "amount INT, rate INT", &[]);
    sandbox.run(&format!("{VERIFY} rows.parquet")).exits(2).says("no rows");
    sandbox.write("rows.dat", "amount,rate\n1,2\n");
    sandbox.run(&format!("{VERIFY} rows.dat")).exits(2).says("rows.dat: this cannot be read as Parquet");
}

#[test]
fn each_command_reads_a_spreadsheet_with_the_same_options() {
    need!(JVM);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["sales_tax"]);
    sandbox.write("rows.csv", "\u{feff}March;\r\nNet;Rate\r\n1.234;0\r\n;\r\n");
    let file = "rows.csv --column amount=net";
    sandbox.run(&format!("verify --on cpu --data {file}")).exits(2).says("rows.csv:3: in the column `net`");
    let file = format!("{file} --decimal-mark comma");
    sandbox
        .run(&format!("verify --on cpu --data {file}"))
        .exits(0)
        .says("1 rows from rows.csv (besides 1 that are empty)");
    assert_eq!(sandbox.run(&format!("bench --on cpu --json --data {file}")).exits(0).udf()["rows"], 1);
    sandbox.run(&format!("gen sales_tax --sample {file}")).exits(0);
    assert!(sandbox.read("specs/sales_tax.private.feature").contains("| 1234.00 "));
    sandbox.run("verify --column amount=net").exits(2).says("--data");
}

#[test]
fn sparks_int96_timestamps_are_read_beyond_the_range_of_nanoseconds() {
    let sandbox = Sandbox::new();
    let schema =
        parquet::schema::parser::parse_message_type("message spark_schema { REQUIRED INT96 at; }").unwrap();
    let file = std::fs::File::create(sandbox.path("at.parquet")).unwrap();
    let mut writer = SerializedFileWriter::new(file, Arc::new(schema), Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    // 1,000 nanoseconds into Julian day 5,373,484.
    column.typed::<Int96Type>().write_batch(&[Int96::from(vec![1000, 0, 5_373_484])], None, None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.close().unwrap();

    let args: Columns = "at TIMESTAMP".parse().unwrap();
    let batch = udftwin_data::DataFile::open(&sandbox.path("at.parquet"), &args, &Default::default())
        .unwrap()
        .batches()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        udftwin_values::row_of(&batch, 0),
        [parse_cell("9999-12-31T00:00:00.000001Z", &args.0[0].ty).unwrap()]
    );
}
