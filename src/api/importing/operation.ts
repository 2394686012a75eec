/** The whole report of an import, as the command line and the upload route ask for it. */
export const IMPORT_FILES = `
  mutation ($dataset: String!, $files: [Upload!]!, $options: ImportOptions) {
    importFiles(dataset: $dataset, files: $files, options: $options) {
      files {
        path format rowsRead rowsKept automaticTags rowsWithoutTime
        settings { name value }
        dropped { reason rows examples { line text } }
      }
      skippedFiles { path reason }
      firstPosts { user resource tags postedAt }
      simulated
      stored { newPosts assignments newAssignments requests newRequests beliefs changedBeliefs }
    }
  }`;

export const DESCRIBE_FILES = `
  query ($files: [Upload!]!, $encoding: String) {
    describeFiles(files: $files, encoding: $encoding) {
      path format columns { name header examples role suggestedRole }
    }
  }`;
