// The words for what a file's bytes cannot settle: its encoding, and whether filtered rows count.

import { catalogue } from "../../js/messages/locale.js";

export const doubtWords = catalogue(
  {
    spelling: "Is this text right?",
    guessed: (encoding: string) => `The file was read as ${encoding}. If these look garbled, choose another encoding.`,
    samples: "Text from the file:",
    filteredRows: "Rows hidden by a filter",
    filterChoices: { keep: "Keep them", skip: "Leave them out" },
  },
  {
    spelling: "这些文字显示正常吗？",
    guessed: (encoding: string) => `文件按 ${encoding} 编码读取。如果下面是乱码，请换一种编码。`,
    samples: "文件中的文字：",
    filteredRows: "被筛选隐藏的行",
    filterChoices: { keep: "保留隐藏的行", skip: "只用显示的行" },
  },
);
