format: 1
workflow: shop_board
description: Lock last month's books on the third working day, and send the board its pack on the fifth.
parameters: {month: "$[add_months(yyyy-mm,-1)]"}
defaults: {owner: finance}
nodes:
  lock_books:
    type: shell
    schedule: {cycle: month, working_days: [3], at: "18:00", calendar: US}
    code: echo "The books of ${month} are locked."
  board_pack:
    type: shell
    schedule: {cycle: month, working_days: [5], at: "07:00", calendar: US}
    code: echo "The pack for ${month} is on its way."
    windows: {lock_books: latest_run}
    deadline: {by: "09:00", margin: 15m}
