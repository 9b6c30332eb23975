import type { Language } from "../types.js";

interface Example {
  label: string;
  lang: Language;
  text: string;
}

export const EXAMPLES: Example[] = [
  {
    label: "News",
    lang: "en",
    text: `Angela Merkel met Barack Obama in Berlin to discuss climate change and the price of natural gas. Obama, who had flown in from Washington, said that the European Union and NATO needed each other more than ever.

Shares in Apple and Siemens rose in Frankfurt after the talks, while the euro slipped against the dollar. “Investors are watching inflation, not speeches,” said Ilsabet Korvanen, an economist at Deutsche Bank. Korvanen expects the ECB to raise interest rates.

In the evening, Merkel watched Bayern Munich beat Chelsea in the Champions League.`,
  },
  {
    label: "Science",
    lang: "en",
    text: `Mercury is the smallest planet in the Solar System, and the closest to the Sun. Its orbit puzzled astronomers until Albert Einstein explained it with general relativity.

NASA has since sent spacecraft past Venus and Mars to Jupiter, whose largest moons Galileo Galilei first saw through a telescope in 1610. One of them, Europa, may hide an ocean under its ice.`,
  },
  {
    label: "Español",
    lang: "es",
    text: `Gabriel García Márquez nació en Colombia y escribió Cien años de soledad en Ciudad de México. En 1982, García Márquez viajó a Estocolmo para recibir el Premio Nobel de Literatura.

Antes había trabajado como periodista en París y en Nueva York. Fue amigo de Fidel Castro y vivió varios años en Barcelona.`,
  },
  {
    label: "中文",
    lang: "zh",
    text: `爱因斯坦出生于德国，在瑞士提出了相对论，后来移居美国，在普林斯顿大学附近生活。

1922年，他前往日本讲学，途中经过新加坡、香港和上海，并得知自己获得了诺贝尔物理学奖。`,
  },
];
