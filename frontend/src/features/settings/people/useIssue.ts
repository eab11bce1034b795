import { type QueryKey, useMutation, useQueryClient } from "@tanstack/react-query";

/** The props of a FormDialog that asks for a token, and the token once it has come. */
export function useIssue(send: () => Promise<{ token: string }>, lists: { queryKey: QueryKey }[]) {
  const client = useQueryClient();
  const request = useMutation({
    mutationFn: send,
    onSuccess: () => Promise.all(lists.map((list) => client.invalidateQueries(list))),
    // The token leaves memory with its dialog.
    gcTime: 0,
  });
  return { token: request.data?.token, request, onSubmit: () => request.mutate() };
}
