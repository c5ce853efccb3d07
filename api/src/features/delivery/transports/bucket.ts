import { s3At, s3Cause, type S3Address } from '../../../adapters/s3.ts';
import type { Config } from '../../../platform/config.ts';
import { LARGEST_ANSWER_BYTES, type AnswerFile, type Transport } from './transport.ts';

interface Destination extends S3Address {
  bucket: string;
  outFolder: string;
  ackFolder: string;
}

const causeOf = (error: unknown): string => `The bucket cannot be used (${s3Cause(error)}).`;

export function bucketTransport(
  config: Config,
  { bucket: Bucket, outFolder, ackFolder, ...address }: Destination,
): Transport {
  return {
    async send({ text, fileName }, abortSignal) {
      const { client, PutObjectCommand } = await s3At(address, config);
      const object = { Bucket, Key: `${outFolder}/${fileName}`, Body: text, ContentType: 'x-application/hl7-v2+er7' };
      return client.send(new PutObjectCommand(object), { abortSignal }).then(
        () => ({ result: 'left' }),
        (error: unknown) => ({ result: 'unreachable', reason: causeOf(error) }),
      );
    },
    async obstacle() {
      const { client, ListObjectsV2Command } = await s3At(address, config);
      const list = new ListObjectsV2Command({ Bucket, Prefix: `${ackFolder}/`, MaxKeys: 1 });
      return client.send(list).then(() => undefined, causeOf);
    },
    async answerFiles() {
      const { client, paginateListObjectsV2, GetObjectCommand, DeleteObjectCommand } = await s3At(address, config);
      const pages = await Array.fromAsync(paginateListObjectsV2({ client }, { Bucket, Prefix: `${ackFolder}/` }));
      return pages
        .flatMap(({ Contents = [] }) => Contents)
        .filter(({ Size = 0 }) => Size <= LARGEST_ANSWER_BYTES)
        .map(({ Key = '', ETag = '' }): AnswerFile => ({
          name: Key,
          version: ETag,
          read: async () => (await client.send(new GetObjectCommand({ Bucket, Key }))).Body?.transformToString() ?? '',
          remove: () => client.send(new DeleteObjectCommand({ Bucket, Key })),
        }));
    },
  };
}
