#[path = "../../values/tests/tables/mod.rs"]
mod tables;

use std::io::Write;

use arrow::ipc::CompressionType;
use arrow::ipc::writer::{FileWriter, IpcWriteOptions, StreamWriter};
use proptest::prelude::*;
use tables::{any_column, seeded};
use udftwin_data::{DataFile, ReadOptions};
use udftwin_values::{Column, Columns, Row, Spelling, Value, batch_from_rows, row_of, show_row};

/// One file is opened by its name, and several by their folder.
fn read(files: &[(&str, &[u8])], args: &Columns, options: &ReadOptions) -> Result<Vec<Row>, String> {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, bytes)| udftwin_host::write_atomically(&folder.path().join(name), bytes).unwrap());
    let path = if let [(name, _)] = files { folder.path().join(name) } else { folder.path().into() };
    let data = DataFile::open(&path, args, options).map_err(|error| error.to_string())?;
    let batches = data.batches().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    let rows: Vec<_> =
        batches.iter().flat_map(|batch| (0..batch.num_rows()).map(|row| row_of(batch, row))).collect();
    assert_eq!(rows.len(), data.rows);
    Ok(rows)
}

fn shown_with(files: &[(&str, &[u8])], args: &str, options: ReadOptions) -> String {
    let args = args.parse().unwrap();
    let show = |rows: Vec<Row>| rows.iter().map(|row| show_row(row, &args)).collect::<Vec<_>>().join("; ");
    read(files, &args, &options).map_or_else(|message| message, show)
}

fn shown(name: &str, text: &str, args: &str) -> String {
    let spelling = Spelling { zone: "Europe/Berlin".parse().ok(), ..Spelling::default() };
    shown_with(&[(name, text.as_bytes())], args, ReadOptions { spelling, ..ReadOptions::default() })
}

const ARGS: &str = "code STRING, price DECIMAL(8,2), day DATE";
const CLEAN: &str = "\"007\", 1234.50, 2024-02-01; \" a,b \", null, 2024-02-13";

#[test]
fn a_file_as_people_save_it_gives_the_clean_rows() {
    let files = [
        ("a.csv", "code,price,day\n007,1234.5,2024-02-01\n\" a,b \",,2024-02-13\n"),
        (
            "a.CSV",
            "\u{feff}Day, PRICE ,other,Code,\r\n2024/02/01,\"1,234.50\",x,007,\r\n,,,,\r\n  \r\n20240213,NULL,y,\" a,b \"",
        ),
        (
            "a.csv",
            "sep=;\nSales, \"by\" day;;\n\ncode;price;day\n007;1.234,5;01.02.2024\n a,b ;;13.02.2024\n;;\n",
        ),
        ("a.csv", "code|price|day\r007|1 234.5|01/02/2024\r a,b |N/A|13/02/2024\r"),
        ("a.tsv", "code\tprice\tday\n007\t+1.234500E+03\t2/1/2024 12:00 AM\n a,b \t\\N\t2/13/2024 0:00\n"),
        ("a.txt", "code,price,day\n007,1234.5,\"Feb 1, 2024\"\n\" a,b \",,13-Feb-2024\n"),
        (
            "a.jsonl",
            "\u{feff}{\"Code\":\"007\",\"price\":1234.5,\"day\":\"2024-02-01\"}\r\n\r\n{\"day\":\"13 February 2024\",\"code\":\" a,b \",\"x\":[{}]}",
        ),
    ];
    for (name, text) in files {
        assert_eq!(shown(name, text, ARGS), CLEAN, "{text}");
    }
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(files[2].1.as_bytes()).unwrap();
    assert_eq!(shown_with(&[("a.csv.gz", &packed.finish().unwrap())], ARGS, ReadOptions::default()), CLEAN);
}

#[test]
fn strings_arrive_unchanged_however_they_are_quoted() {
    let cases = [
        ("a.csv", "s\n\"say \"\"hi\"\"\"\n\"C:\\\"\n", r#""say ""hi"""; "C:\""#),
        ("a.csv", "s\n\"say \\\"hi\\\"\"\n", r#""say ""hi""""#),
        ("a.tsv", "s\n\"Hi\" she said\n5\" disk\n", r#""""Hi"" she said"; "5"" disk""#),
        (
            "a.csv",
            "s\n  \n\"\"\nnull\n1e3\n\"a\r\nb\"\n",
            r#""  "; null; "null"; "1e3"; "a<U+000D><U+000A>b""#,
        ),
        ("a.json", "{\"s\":1.50}\n{\"s\":\"\"}\n{}\n", r#""1.50"; ""; null"#),
    ];
    for (name, text, rows) in cases {
        assert_eq!(shown(name, text, "s STRING"), rows);
    }
}

#[test]
fn times_numbers_and_nested_values_keep_every_digit() {
    let times = "t\n2024-07-01 12:00:00.000001\n2024-07-01T12:00:00+05:30\n2024-10-27 02:30\n1 Jul 2024 1:05 PM UTC\n";
    let utc = "2024-07-01T10:00:00.000001Z; 2024-07-01T06:30:00Z; 2024-10-27T00:30:00Z; 2024-07-01T13:05:00Z";
    assert_eq!(shown("a.csv", times, "t TIMESTAMP"), utc);
    assert_eq!(shown("a.csv", "x,n\n1.234,\"1,000\"\n-0.0,7.0\n", "x DOUBLE, n INT"), "1.234, 1000; -0.0, 7");
    assert_eq!(shown("a.csv", "x;y\n1.234;1,5\n", "x INT, y FLOAT"), "1234, 1.5");
    let json =
        r#"{"m": {"1": [9007199254740993]}, "r": {"D": 12345678901234567890.12, "b": "AP8="}, "e": 1E-8}"#;
    let args = "m MAP<INT, ARRAY<BIGINT>>, r STRUCT<d: DECIMAL(22,2), b: BINARY, z: INT>, e DECIMAL(9,8)";
    assert_eq!(
        shown("a.json", json, args),
        "{1 => [9007199254740993]}, {d: 12345678901234567890.12, b: 0x00FF, z: null}, 0.00000001"
    );
    assert_eq!(shown("a.csv", "a\n\"[\"\"\\u00e9\"\", null]\"\n", "a ARRAY<STRING>"), "[\"é\", null]");
}

#[test]
fn what_is_ambiguous_or_wrong_names_its_line_and_cause() {
    let long = format!("s\n{}", "x".repeat(65 << 20));
    let cases = [
        (
            "a.csv",
            "d\r\n2024-01-01\r\n\r\n01/02/2024\r\n",
            "d DATE",
            ":4: in the column `d`: in `01/02/2024`, either the day or the month could come first; give --date-order",
        ),
        (
            "a.csv",
            "d\n13/02/2024\n02/13/2024\n",
            "d DATE",
            ":3: in the column `d`: `02/13/2024` has another order",
        ),
        ("a.csv", "d\n13/02/24\n", "d DATE", ":2: in the column `d`: expected DATE"),
        (
            "a.csv",
            "x;y\n1.234;1\n",
            "x DOUBLE",
            ":2: in the column `x`: in `1.234`, the mark could part either decimals or thousands; give --decimal-mark",
        ),
        ("a.csv", "n\n1.234\n", "n INT", ":2: in the column `n`: expected INT"),
        ("a.csv", "n\n1.23457E+15\n", "n BIGINT", ":2: in the column `n`: expected BIGINT"),
        ("a.csv", "t\n2024-03-31 02:30\n", "t TIMESTAMP", ":2: in the column `t`: expected TIMESTAMP"),
        ("a.csv", "s,n\na,1\nb\n", "s STRING", ":3: this row has 1 cells, and the header 2"),
        (
            "a.csv",
            "s\na,b\n",
            "s STRING",
            ":2: this row has 2 cells, and the header 1; put a cell that holds `,` in quotes",
        ),
        ("a.csv", "s\n\"a\nb\nc\n", "s STRING", ":2: a quote in this row is not closed"),
        ("a.csv", "s\n\"a\" b\n", "s STRING", ":2: text follows a closing quote"),
        ("a.csv", "id,body\n1,s\n2,t\n", "s STRING", ":1: there is no column `s` among id, body"),
        ("a.csv", "n, s\n1, a\n", "s STRING", ":1: a space follows each separator"),
        ("a.csv", "s,s\n1,2\n", "s STRING", "more than one column is called `s`"),
        ("a.csv", "s\n", "s STRING", "there are no rows"),
        ("a.csv", &long, "s STRING", ":2: this row is over 64 MiB"),
        ("a.json", "{\"t\":1}\n", "s STRING", "there is no column `s` among t"),
        ("a.json", "{\"n\":1}\n{\"n\":1.5}\n", "n INT", ":2: in the column `n`: expected INT"),
        (
            "a.json",
            "{\"m\":{\"1\":1,\"01\":2}}",
            "m MAP<INT,INT>",
            ":1: in the column `m`: a map has the same key twice",
        ),
        ("a.json", "[{\"n\":1}]", "n INT", ":1: expected one JSON object on each line"),
    ];
    for (name, text, args, expected) in cases {
        let message = shown(name, text, args);
        assert!(message.contains(expected), "{message}");
    }
    for bytes in [&b"s\ncaf\xE9\n"[..], b"\xFF\xFEs\0\n\0a\0"] {
        assert!(shown_with(&[("a.csv", bytes)], "s STRING", ReadOptions::default()).contains("not UTF-8"));
    }
}

#[test]
fn options_settle_what_a_file_cannot() {
    let options = ReadOptions {
        columns: vec![("S".into(), "the name".into())],
        separator: Some(b'^'),
        null: Some("-".into()),
        spelling: Spelling { day_first: Some(false), decimal_comma: Some(true), zone: None },
        ..ReadOptions::default()
    };
    let files = [("a.csv", &b"s^The Name^d^x\nno^^01/02/2024^1,234\nno^-^-^-\n"[..])];
    assert_eq!(
        shown_with(&files, "s STRING, d DATE, x DOUBLE", options.clone()),
        "\"\", 2024-01-02, 1.234; null, null, null"
    );
    assert!(shown_with(&files, "d DATE", options).contains("there is no argument `S`"));
}

#[test]
fn a_spark_folder_gives_its_partitions_as_columns() {
    let files: [(_, &[u8]); 5] = [
        ("City=A%2Fb/part-0.json", b"{\"n\":1}\n"),
        ("City=A%2Fb/part-1.json", b"{}\n"),
        ("City=__HIVE_DEFAULT_PARTITION__/part-0.csv", b"n\n3\n"),
        ("City=x/part-0.csv", b""),
        ("_SUCCESS", b""),
    ];
    assert_eq!(
        shown_with(&files, "city STRING, n INT", ReadOptions::default()),
        "\"A/b\", 1; \"A/b\", null; null, 3"
    );
    assert_eq!(shown_with(&files, "city STRING", ReadOptions::default()), "\"A/b\"; \"A/b\"; null");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_column_survives_arrows_files_and_streams((ty, values) in any_column()) {
        let args = Columns(vec![Column { name: "c".into(), ty }]);
        let rows: Vec<_> = values.into_iter().map(|value| vec![value]).collect();
        let batch = batch_from_rows(&args, &rows);
        let packed = IpcWriteOptions::default().try_with_compression(Some(CompressionType::LZ4_FRAME)).unwrap();
        let mut file = FileWriter::try_new_with_options(Vec::new(), &batch.schema(), packed).unwrap();
        let mut stream = StreamWriter::try_new(Vec::new(), &batch.schema()).unwrap();
        file.write(&batch).and(stream.write(&batch)).unwrap();
        for bytes in [file.into_inner().unwrap(), stream.into_inner().unwrap()] {
            prop_assert_eq!(&read(&[("a.arrow", &bytes)], &args, &ReadOptions::default()).unwrap(), &rows);
        }
    }

    #[test]
    fn any_strings_survive_csv(cells in prop::collection::vec(("[a\"\\\\,;\t\r\n é0]{1,6}", 0..3_usize), 1..8), separator in 0..3_usize) {
        let mut writer = csv::WriterBuilder::new().delimiter(b",;\t"[separator]).from_writer(Vec::new());
        writer.write_record(["n", "s"]).unwrap();
        for (text, empty_rows) in &cells {
            writer.write_record(["1", text]).unwrap();
            (0..*empty_rows).for_each(|_| writer.write_record(["", ""]).unwrap());
        }
        let rows = read(&[("a.csv", &writer.into_inner().unwrap())], &"s STRING".parse().unwrap(), &ReadOptions::default());
        prop_assert_eq!(rows.unwrap(), cells.iter().map(|(text, _)| vec![Value::text(text)]).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_is_read_whole_or_refused(body in "([\"\\\\,\r\n :/.+é-]|1|2024|NaN){0,14}", ty in "STRING|DOUBLE|INT|TIMESTAMP|ARRAY<DATE>") {
        let text = format!("a,b\n{body}");
        let rows = read(&[("a.csv", text.as_bytes())], &format!("b {ty}").parse().unwrap(), &ReadOptions::default());
        prop_assert!(rows.as_ref().err().is_none_or(|message| !message.contains("Csv error")), "{:?}", rows);
    }
}
