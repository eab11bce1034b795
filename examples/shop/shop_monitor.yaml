format: 1
workflow: shop_monitor
description: Look at the worker's free disk space every minute.
nodes:
  disk_space:
    type: shell
    schedule: {cycle: minute, every: 1, catch_up: false}
    code: |
      echo "Checked for ${scheduled_at}"
      df -h .
    max_running: 1
    priority: -1
