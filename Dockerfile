FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-slim
WORKDIR /app
COPY --from=build /app/package.json /app/schema.graphql ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/prisma prisma
COPY --from=build /app/public public
COPY docker/folkscope /usr/local/bin/
ENV NODE_ENV=production
USER node
EXPOSE 4000
ENTRYPOINT ["folkscope"]
CMD ["serve", "--host", "0.0.0.0", "--demo"]
