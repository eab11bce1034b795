"""Sums up one day's orders for each partner. A partner's file is named after it."""

import os

import psycopg

SUM_UP = r"""
    INSERT INTO partner_sales
    SELECT data_date, substring(file FROM '([^/]+)\.csv$'), count(*), sum(amount)
    FROM partner_orders WHERE data_date = %s GROUP BY 1, 2"""

day = os.environ["day"]  # noqa: SIM112
with psycopg.connect(os.environ["CONN_WAREHOUSE_URL"]) as warehouse:
    warehouse.execute("DELETE FROM partner_sales WHERE data_date = %s", [day])
    print(warehouse.execute(SUM_UP, [day]).rowcount, "partners")
