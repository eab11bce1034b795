format: 1
workflow: shop_close
description: Close the books after the month's last day. On other days, report the month so far.
schedule: {cycle: day, at: "01:00"}
parameters: {month: "${yyyy-mm}", day: "${yyyy-mm-dd}"}
defaults: {connection: shop_warehouse, owner: finance, timeout: 30m}
nodes:
  route:
    type: branch
    parameters: {day_of_month: "$[dd]"}
    branches:
      month_end: {when: "${day_of_month} == 1", description: Yesterday ended a month}
      other_days: {otherwise: true}
    after: [shop_marts/daily_sales]
  close_books:
    type: sql
    code: |
      INSERT OR REPLACE INTO closed_months
      SELECT '${month}', count(*), total(o.total_cents), total(r.cents)
      FROM orders o
      LEFT JOIN refunds r ON r.order_id = o.id
      WHERE o.day BETWEEN '${month}-01' AND '${day}';

      SELECT orders, gross_cents, refunded_cents FROM closed_months WHERE month = '${month}';
    outputs: {totals: "${result}"}
    after: [route.month_end]
    # Parsing finds these from the tables, but the marts already wait for them.
    dismissed_after: [shop_loads/load_orders, shop_loads/load_refunds]
  statement:
    type: python
    inputs: {totals: close_books.totals}
    code: |
      orders, gross, refunded = ${totals[0]}

      print(f"Statement for ${month}, {orders:,} orders")
      print(f"  Gross    {gross / 100:>12,.2f}")
      print(f"  Refunded {refunded / 100:>12,.2f}")
      print(f"  Net      {(gross - refunded) / 100:>12,.2f}")
  month_so_far:
    type: sql
    code: |
      SELECT count(*) AS orders, total(total_cents) / 100 AS gross
      FROM orders
      WHERE day BETWEEN '${month}-01' AND '${day}';
    after: [route.other_days]
    dismissed_after: [shop_loads/load_orders]
  books_ready:
    type: merge
    after: [statement, month_so_far]
  tell_finance:
    type: shell
    code: echo "The books are up to date through ${day}."
    after: [books_ready]
  on_failure:
    type: merge
    continue_when: any_failed
    after: [books_ready]
  warn_finance:
    type: shell
    code: echo "The books are NOT up to date through ${day}."
    after: [on_failure]
