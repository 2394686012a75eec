// What counts is the first script's compressed size, which a test holds to its limit.
export default { build: { chunkSizeWarningLimit: 1000 } };
