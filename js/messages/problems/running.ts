// The errors and notices of options and workers.

import type { Sentences } from "./sentences.js";

export const running: Sentences = {
  en: {},
  zh: {
    "internal-error": "Propensity 自身出现故障，已停止这一步。数据没有丢失。请报告此问题：{reason}",
    "invalid-option": "选项“{option}”无效：{reason}。",
    "invalid-value": "“{option}”的第 {index} 项是 {value}，但必须是 {allowed}。",
    "length-mismatch": "标签有 {expected} 个，但“{option}”有 {count} 个值。",
    "missing-option": "缺少必需的选项“{option}”。",
    "no-canvas": "无法绘制图表：画布不支持 2D 绘图。",
    "one-label": "标签必须同时包含命中和未命中，否则无法排序。",
    "out-of-memory": "内存不足。数据没有丢失：请减少行数或列数，或关闭其他程序。",
    "progress-failed": "onProgress 回调出错，任务已停止：{reason}",
    "unknown-option": "没有“{option}”这个选项。可用的选项：{known}。",
    "wasm-blocked":
      "此处禁用了 Propensity 所需的 WebAssembly。请联系 IT：页面的 Content-Security-Policy 需要在 script-src 中加入 'wasm-unsafe-eval'。",
    "wasm-missing":
      "无法从 {url} 加载程序文件 propensity.wasm（{reason}）。请确认文件已部署，或用 configure 指定位置。",
    "worker-stopped": "后台任务意外停止（{reason}），可能是内存不足。数据没有丢失，请重试。",
  },
};
