use udftwin_kit::arrow::array::RecordBatch;
use udftwin_kit::datafusion::dataframe::DataFrameWriteOptions as Options;
use udftwin_kit::datafusion::prelude::*;
use udftwin_kit::{Result, Store, assert_table_eq, assert_table_eq_in_order, table};

fn numbers(numbers: &[i64]) -> RecordBatch {
    let rows: String = numbers.iter().map(|number| format!("|{number}|\n")).collect();
    udftwin_kit::from_gherkin(&format!("|n BIGINT|\n{rows}")).unwrap()
}

async fn sql(session: &SessionContext, sql: &str) -> Result<Vec<RecordBatch>> {
    Ok(session.sql(sql).await?.collect().await?)
}

#[test]
fn each_thread_has_its_own_store() {
    Store::current().add("jdbc", "t", numbers(&[1]));
    assert_table_eq(&Store::current().read("JDBC", "T").unwrap(), &numbers(&[1]));
    assert!(Store::current().read("csv", "t").unwrap_err().to_string().contains("only jdbc table `t`"));
    assert!(Store::current().written("jdbc", "t").is_err());
    assert!(std::thread::spawn(|| Store::current().read("jdbc", "t").is_err()).join().unwrap());
}

#[tokio::test]
async fn named_tables_are_read_and_written() -> Result {
    let store = Store::new();
    store.add("jdbc", "db.t", numbers(&[1]));
    store.add("hive", "u", numbers(&[2]));
    let session = store.session();
    sql(&session, "CREATE VIEW v AS SELECT * FROM db.t").await?;
    sql(&session, "INSERT INTO db.t SELECT n + 1 FROM u").await?;
    session.table("u").await?.write_table("db.t", Options::new()).await?;
    assert_table_eq_in_order(&store.written("jdbc", "db.t")?, &numbers(&[3, 2]));
    assert_table_eq(&sql(&session, "SELECT * FROM v").await?, &numbers(&[1, 2, 3]));
    assert!(store.written("hive", "u").is_err() && store.written("jdbc", "v").is_err());

    sql(&session, "INSERT OVERWRITE u VALUES (9)").await?;
    sql(&session, "CREATE TABLE made AS SELECT * FROM u").await?;
    assert_table_eq(&store.written("delta", "made")?, &numbers(&[9]));
    store.add("jdbc", "u", numbers(&[4]));
    assert!(sql(&session, "SELECT * FROM u").await.unwrap_err().to_string().contains("both hive and jdbc"));
    assert_table_eq(&sql(&session, "SELECT * FROM jdbc.u").await?, &numbers(&[4]));
    let other = session.read_batch(table![["text"], ["5"]])?;
    assert!(other.write_table("jdbc.u", Options::new()).await.is_err());
    Ok(())
}

#[tokio::test]
async fn paths_are_read_and_written_and_the_disk_is_not() -> Result {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(path("real.csv"), "n\n1\n")?;
    let store = Store::new();
    store.add("csv", "in dir/a.csv", numbers(&[1]));
    store.add("json", "b.json", numbers(&[2]));
    store.add("parquet", "s3://bucket/c", numbers(&[3]));
    store.add("arrow", &path("d.arrow"), numbers(&[4]));
    let session = store.session_with(SessionConfig::new().with_target_partitions(4));
    let all = session.read_csv("./in dir/a.csv", CsvReadOptions::new()).await?;
    let all = all.union(session.read_json("b.json", Default::default()).await?)?;
    let all = all.union(session.read_parquet("s3://bucket/c/", Default::default()).await?)?;
    let all = all.union(session.read_arrow(path("d.arrow"), Default::default()).await?)?;
    assert!(session.read_csv(path("real.csv"), CsvReadOptions::new()).await.is_err());

    for _ in 0..2 {
        all.clone().write_parquet(&path("out/"), Options::new(), None).await?;
        all.clone()
            .sort_by(vec![lit(0) - col("n")])?
            .write_csv(&path("one.csv"), Options::new(), None)
            .await?;
        assert!(session.read_parquet(path("out/"), Default::default()).await?.count().await? >= 4);
    }
    assert_eq!(session.read_parquet(path("out/"), Default::default()).await?.count().await?, 8);
    assert_table_eq(&store.written("parquet", &path("out"))?, &numbers(&[1, 2, 3, 4, 1, 2, 3, 4]));
    assert_table_eq_in_order(&store.written("csv", &path("one.csv"))?, &numbers(&[4, 3, 2, 1]));

    sql(&session, "CREATE EXTERNAL TABLE e (n BIGINT) STORED AS PARQUET LOCATION 'e/'").await?;
    sql(&session, "INSERT INTO e VALUES (5)").await?;
    sql(&session, "COPY (SELECT * FROM e) TO 'copy.json'").await?;
    assert_table_eq(&store.written("parquet", "e")?, &numbers(&[5]));
    assert_table_eq(&store.written("json", "copy.json")?, &numbers(&[5]));
    assert_eq!(std::fs::read_dir(folder.path())?.count(), 1);
    assert!(!std::fs::exists("e")? && !std::fs::exists("copy.json")?);
    Ok(())
}
