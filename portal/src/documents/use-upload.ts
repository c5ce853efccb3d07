import { request, withQuery } from '@chordae/ui/client/api.ts';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';

/** Sends a file to its address, or removes the one that is there when given null. */
export function useUpload(
  path: string,
  onChanged: () => Promise<unknown>,
): UseMutationResult<unknown, Error, File | null> {
  return useMutation({
    mutationFn: (file: File | null) =>
      file
        ? request(withQuery(path, { fileName: file.name }), { method: 'PUT', body: file })
        : request(path, { method: 'DELETE' }),
    onSuccess: onChanged,
  });
}
