import { defineEntity } from './model/entity.ts';
import { instant, managedJson, number, text } from './model/field.ts';

/** A running process of ours, as it last reported itself. One that stops in good order removes its row. */
export const Process = defineEntity({
  name: 'ProcessEntity',
  table: 'processes',
  label: 'Process',
  fields: {
    /** Its machine's name and its port. */
    name: text({ required: true, unique: true }),
    /** Empty where one process does it all. */
    role: text({ maxLength: 16 }),
    version: text({ required: true, maxLength: 64 }),
    started: instant({ required: true }),
    lastHeard: instant({ required: true }),
    /** Those that it could not reach. */
    partsDown: managedJson<string[]>()({ default: [] }),
    /** Of the disk with its data folder. */
    freeBytes: number({ required: true }),
    totalBytes: number({ required: true }),
  },
  unaudited: true,
  rights: {},
});
