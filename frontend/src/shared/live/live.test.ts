import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

import { coalesce } from "./coalesce";
import { keepNewest, newest } from "./instances";
import { createRefetcher } from "./refetch";
import { keepConnected } from "./socket";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const row = (id: number, revision: number) => ({ id, revision });

test("the highest revision wins, whether the push or the snapshot comes late", () => {
  const held = new Map<number, ReturnType<typeof row>>();
  keepNewest(held, [row(1, 5), row(1, 4)]);
  expect(newest(held, row(1, 3))).toEqual(row(1, 5));
  expect(newest(held, row(1, 6))).toEqual(row(1, 6));
  expect(newest(held, row(2, 0))).toEqual(row(2, 0));
});

test("the rows that changed longest ago are forgotten first", () => {
  const held = new Map<number, ReturnType<typeof row>>();
  keepNewest(held, [row(1, 1), row(2, 1), row(1, 2), row(3, 1)], 2);
  expect([...held.keys()]).toEqual([1, 3]);
});

test("a burst of requests runs the job at once and once more at the end", async () => {
  const job = vi.fn(() => Promise.resolve());
  const request = coalesce(job, 100);
  for (let count = 0; count < 20; count++) request();
  expect(job).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(job).toHaveBeenCalledTimes(2);
});

test("a change during a query's first fetch is fetched too", async () => {
  let truth = "before";
  const client = new QueryClient();
  const observer = new QueryObserver(client, {
    queryKey: ["slow"],
    queryFn: () => new Promise((resolve) => setTimeout(resolve, 2000, truth)),
    meta: { outdatedBy: () => false },
  });
  observer.subscribe(() => {});
  truth = "after";
  createRefetcher(client)([]);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(observer.getCurrentResult().data).toBe("after");
});

test("the pause that the server asks for spaces the refetches", async () => {
  const client = new QueryClient();
  const queryFn = vi.fn(() => Promise.resolve(1));
  const meta = { outdatedBy: () => true };
  new QueryObserver(client, { queryKey: ["busy"], queryFn, meta }).subscribe(() => {});
  await vi.advanceTimersByTimeAsync(1);
  queryFn.mockClear();
  vi.spyOn(Math, "random").mockReturnValue(0.5);
  const refetch = createRefetcher(client);
  for (let second = 0; second < 60; second++) {
    refetch([], 20_000);
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect(queryFn).toHaveBeenCalledTimes(3);
});

test("a socket is replaced after it closes or falls silent, until it is no longer wanted", () => {
  const sockets: FakeSocket[] = [];
  class FakeSocket {
    static CONNECTING = 0;
    readyState = 1;
    onclose?: () => void;
    close = vi.fn();
    constructor() {
      sockets.push(this);
    }
  }
  vi.stubGlobal("WebSocket", FakeSocket);
  const onLost = vi.fn();
  const stop = keepConnected("ws://server/", { onLost, onMessage: vi.fn() });

  sockets[0]?.onclose?.();
  vi.advanceTimersByTime(500);
  expect(sockets).toHaveLength(2);

  vi.advanceTimersByTime(41_000);
  expect(sockets[1]?.close).toHaveBeenCalled();
  expect(sockets).toHaveLength(3);
  expect(onLost).toHaveBeenCalledTimes(2);

  stop();
  vi.advanceTimersByTime(600_000);
  expect(sockets).toHaveLength(3);
});
