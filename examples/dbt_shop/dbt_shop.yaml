format: 1
workflow: dbt_shop
description: Builds and tests a dbt project, and writes one of its models to a workbook.
schedule: {cycle: day, at: "03:00"}
repository: {connection: code, ref: main}
nodes:
  build:
    type: shell
    requirements: -r requirements.txt
    connections: warehouse
    parameters: {day: "${yyyy-mm-dd}"}
    code: |
      dbt build --no-use-colors --vars "{day: '${day}'}"
  export:
    type: copy
    after: build
    source: {connection: warehouse, query: SELECT * FROM daily_revenue ORDER BY day}
    target: {connection: exports, path: "revenue-${bizdate}.xlsx"}
