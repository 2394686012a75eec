import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  isLeafType,
  isListType,
  isObjectType,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  type GraphQLResolveInfo,
  type GraphQLSchema,
} from "graphql";
import { FieldCall, type Field, type Values } from "./field-call.ts";
import type { GuardedContext, GuardedField, Resolver } from "./guard.ts";
import { hidePrivateDatasets } from "./private-datasets.ts";
import { scopeOf } from "./scopes.ts";

/** Puts the guard in front of every resolver, introspection's included, so that no executor can pass it. */
export function guardSchema(schema: GraphQLSchema): void {
  const roots = [schema.getQueryType(), schema.getMutationType()];
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    for (const field of Object.values(type.getFields())) {
      if (roots.includes(type)) hidePrivateDatasets(field, type === schema.getMutationType());
      guardField(field);
    }
  }
  for (const field of [SchemaMetaFieldDef, TypeMetaFieldDef]) guardField(field);
}

function guardField(field: Field): void {
  const isList = isListType(getNullableType(field.type));
  // Reading a property is several times faster than a call, and leaves nothing to check.
  if (!field.resolve && !isList && field.args.length === 0 && !scopeOf(field)) return;
  const type = getNamedType(field.type);
  const resolve = (field.resolve ?? defaultFieldResolver) as Resolver;
  const guarded: GuardedField = {
    field,
    resolve,
    isList,
    onlyCall: field.args.length === 0 ? new FieldCall(field, {}) : undefined,
    objectType: isLeafType(type) ? undefined : type,
  };
  // Introspection's fields belong to graphql-js, which also runs them for other schemas.
  field.resolve = (source, args: Values, context, info: GraphQLResolveInfo) => {
    const { guard } = (context ?? {}) as Partial<GuardedContext>;
    if (guard) return guard.resolve(guarded, source, info);
    if (field.astNode) throw new Error("An operation has to be run by executeOperation.");
    return resolve(source, args, context as GuardedContext, info);
  };
}
