// The errors and notices of model files.

import type { Sentences } from "./sentences.js";

export const models: Sentences = {
  en: {},
  zh: {
    "damaged-model": "模型文件已损坏或不完整。请换一份副本，或重新训练并保存。",
    "newer-model": "这个模型由更新版本的 Propensity 生成：它需要“{needed}”，当前版本不支持。请先升级 Propensity。",
    "not-a-model": "这不是 Propensity 模型文件，或文件开头已损坏。请选择用“保存模型”生成的文件。",
  },
};
