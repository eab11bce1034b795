format: 1
workflow: shop_lookup
description: Sum up one customer's orders. The help desk starts it through a webhook.
schedule: {cycle: manual}
parameters: {customer: "1"}
nodes:
  orders_of_customer:
    type: sql
    connection: shop_warehouse
    auto_parse: false
    code: |
      SELECT count(*) AS orders, total(total_cents) / 100 AS spent
      FROM orders
      WHERE customer_id = ${customer};
