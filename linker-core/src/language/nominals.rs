//! No Chinese text with nominals is at hand to train on, so a rule finds the clearest ones: a demonstrative
//! before a noun that names a kind of entity, as in 该公司 and 这座城市.

use crate::EntityType;
use crate::tags::Nominal;
use crate::text::{Document, Shape};

const DEMONSTRATIVES: [char; 4] = ['该', '这', '此', '那'];
const MEASURES: [char; 11] = ['个', '位', '名', '家', '座', '所', '支', '条', '间', '份', '一'];
/// A measure word and two modifiers may stand between the demonstrative and its noun.
const REACH: usize = 4;
const KINDS: [(EntityType, &str); 5] = [
    (
        EntityType::Per,
        "总统 总理 首相 部长 主席 官员 发言人 球员 选手 教练 演员 导演 歌手 作家 学者 教授 男子 女子",
    ),
    (
        EntityType::Org,
        "公司 企业 集团 银行 俱乐部 球队 队 政府 大学 学校 校 机构 组织 政党 党 委员会 协会 乐队 报",
    ),
    (EntityType::Gpe, "国家 国 城市 市 省 州 县 镇 小镇 村 村庄"),
    (EntityType::Loc, "地区 岛 岛屿 河 河流 湖 山 山脉"),
    (EntityType::Fac, "机场 车站 港口 大桥 桥 工厂 球场 建筑 博物馆"),
];

fn type_of(noun: &str) -> Option<EntityType> {
    KINDS.iter().find(|(_, nouns)| nouns.split(' ').any(|listed| listed == noun)).map(|kind| kind.0)
}

/// In text order.
pub(crate) fn chinese_nominals(document: &Document) -> Vec<Nominal> {
    let mut nominals: Vec<Nominal> = Vec::new();
    for start in 0..document.tokens.len() {
        // The demonstrative may be part of its noun's word. Plurals name no one entity.
        let rest = document
            .key(start)
            .strip_prefix(DEMONSTRATIVES)
            .filter(|rest| !rest.contains(['些', '种', '样']));
        let Some(rest) = rest.filter(|_| nominals.last().is_none_or(|last| last.token < start)) else {
            continue;
        };
        // 此前 and 那么 start with a demonstrative without being one, and 这 before a verb is a pronoun.
        let following =
            if rest.is_empty() && start + 1 < document.tokens.len() { document.key(start + 1) } else { rest };
        if type_of(following).is_none() && !following.starts_with(MEASURES) && document.key(start) != "该" {
            continue;
        }
        let is_inside =
            |&token: &usize| document.word(token).shape == Shape::Han && document.key(token) != "是";
        let later = (start + 1..document.tokens.len()).take(REACH).take_while(is_inside);
        let mut nouns = [(start, rest)].into_iter().chain(later.map(|token| (token, document.key(token))));
        nominals.extend(nouns.find_map(|(token, noun)| Some(Nominal { token, entity_type: type_of(noun)? })));
    }
    nominals
}
