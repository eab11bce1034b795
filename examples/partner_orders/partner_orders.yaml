format: 1
workflow: partner_orders
description: Loads the files that two partners send each day, sums them up, and mails the result.
schedule: {cycle: day, at: "06:00"}
repository: {connection: code, ref: main}
parameters: {day: "${yyyy-mm-dd}"}
nodes:
  tables:
    type: sql
    connection: warehouse
    file: tables.sql
  files_arrive:
    type: sensor
    wait_for:
      connection: partners
      files: ${day}/*.csv
      at_least: 2
      unchanged_for: 2s
      every: 5s
    timeout: 3h
  each_file:
    type: for_each
    after: tables
    inputs: {files: files_arrive.outputs}
    items: ${files}
    parallel: 2
    collect: load.outputs
    body:
      load:
        type: copy
        source: {connection: partners, path: "${dag.foreach.current}"}
        target:
          connection: warehouse
          table: partner_orders
          write: delete_insert
          where: file = '${dag.foreach.current}'
          values: {file: "${dag.foreach.current}", data_date: "${day}"}
  transform:
    type: python
    after: each_file
    file: transform.py
    connections: warehouse
  mail:
    type: report
    after: transform
    connection: warehouse
    queries:
      sales_by_partner:
        query: SELECT partner, orders, total FROM partner_sales WHERE data_date = '${day}' ORDER BY 1
      orders:
        query: SELECT order_id, zip, ordered_on, amount FROM partner_orders WHERE data_date = '${day}' ORDER BY 1
        attach: excel
        show: false
    mail:
      connection: mail
      to: sales@example.com
      subject: Partner orders of ${day}
      skip_if_empty: true
