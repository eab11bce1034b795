shop:
  target: tidewheel
  outputs:
    tidewheel:
      type: postgres
      host: "{{ env_var('CONN_WAREHOUSE_HOST') }}"
      port: "{{ (env_var('CONN_WAREHOUSE_PORT') or 5432) | int }}"
      user: "{{ env_var('CONN_WAREHOUSE_USER') }}"
      password: "{{ env_var('CONN_WAREHOUSE_PASSWORD') }}"
      dbname: "{{ env_var('CONN_WAREHOUSE_DATABASE') }}"
      schema: public
