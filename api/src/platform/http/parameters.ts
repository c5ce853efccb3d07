// Optional parameters that many calls take.
import Type from 'typebox';

export const day = Type.Optional(Type.String({ format: 'date' }));
export const moment = Type.Optional(Type.String({ format: 'date-time' }));
export const flag = Type.Optional(Type.Boolean());
export const texts = Type.Optional(Type.Array(Type.String({ maxLength: 8000 }), { maxItems: 200 }));
